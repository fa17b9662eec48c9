//! What materials and meshes are handed. The test `pixels` shows that they then draw the right picture.

use crate::game::Game;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_celplay::celplay::Play;
use bevy_celplay::{Billboard, SpriteAnimation};

fn game() -> Game {
    let mut game = Game::new();
    game.app.init_asset::<Mesh>().init_asset::<ColorMaterial>().init_asset::<StandardMaterial>();
    game
}

fn color_material(game: &mut Game) -> MeshMaterial2d<ColorMaterial> {
    MeshMaterial2d(game.app.world_mut().add_asset(ColorMaterial::default()))
}

fn asset<'a, A: Asset>(game: &'a Game, handle: &Handle<A>) -> &'a A {
    game.app.world().resource::<Assets<A>>().get(handle).unwrap()
}

fn own(game: &Game, entity: Entity) -> &ColorMaterial {
    asset(game, game.get::<MeshMaterial2d<ColorMaterial>>(entity))
}

fn paint(game: &mut Game, handle: &Handle<ColorMaterial>, color: Color) {
    game.app.world_mut().resource_mut::<Assets<ColorMaterial>>().get_mut(handle).unwrap().color = color;
    game.run_ms(40);
}

#[test]
fn entities_that_share_a_material_get_no_sprite_and_show_their_own_frames() {
    let mut game = game();
    let shared = color_material(&mut game);
    let [idler, runner] =
        ["idle", "run"].map(|clip| game.spawn((game.load("knight.json").playing(clip), shared.clone())));
    let twin = game.entity(runner).clone_and_spawn();
    game.animation(twin).play("attack");
    for _ in 0..30 {
        game.app.update();
        for hero in [idler, runner, twin] {
            let picture = game.get::<SpriteAnimation>(hero).pictures()[0];
            let size = asset(&game, picture.page).size_f32();
            let corners =
                [Vec2::ZERO, Vec2::ONE].map(|uv| (own(&game, hero).uv_transform.transform_point2(uv) * size).round());
            assert_eq!(corners, [picture.source.min, picture.source.max]);
            assert!(game.has::<Mesh2d>(hero) && !game.has::<Sprite>(hero));
        }
    }
}

#[test]
fn an_edit_of_the_original_reaches_all_and_one_of_a_copy_only_its_entity_and_parts() {
    let mut game = game();
    let shared = color_material(&mut game);
    let [hit, other] = [(); 2].map(|()| game.spawn((game.load_in_parts(), shared.clone())));
    let colors = |game: &Game| [hit, other].map(|hero| own(game, game.get::<Children>(hero)[1]).color);
    let copy = game.get::<MeshMaterial2d<ColorMaterial>>(hit).clone();
    paint(&mut game, &copy, Color::BLACK);
    assert_eq!(colors(&game), [Color::BLACK, Color::WHITE]);
    paint(&mut game, &shared, Color::NONE);
    assert_eq!(colors(&game), [Color::NONE; 2]);
}

#[test]
fn a_fade_through_a_material_is_drawn_on_children_and_leaves_the_colour_as_it_was() {
    let mut game = game();
    let material = color_material(&mut game);
    let hero = game.spawn((game.load("knight.json"), material));
    game.animation(hero).play(Play::new("run").fade(0.08));
    game.app.update();
    let alphas: Vec<f32> = game.get::<Children>(hero).iter().map(|child| own(&game, child).color.alpha()).collect();
    assert_eq!(alphas, [1.0, 0.5]);
    game.run_ms(100);
    assert!(!game.has::<Children>(hero) && own(&game, hero).color == Color::WHITE);
}

#[test]
fn a_mesh_of_the_games_own_is_kept_and_shows_whole_canvases_even_if_it_comes_late() {
    let mut game = game();
    let hero = game.spawn(game.load("knight.json"));
    let (mesh, material) = (Mesh2d(game.app.world_mut().add_asset(Circle::new(9.0))), color_material(&mut game));
    game.entity(hero).insert((mesh.clone(), material));
    game.app.update();
    assert_eq!(game.get::<SpriteAnimation>(hero).pictures()[0].source.size(), Vec2::new(64.0, 48.0));
    assert!(*game.get::<Mesh2d>(hero) == mesh && own(&game, hero).texture.is_some() && !game.has::<Sprite>(hero));
}

#[test]
fn a_billboard_faces_this_frames_camera_under_any_parent_and_has_a_linear_normal_map() {
    let mut game = game();
    let camera = game.app.world_mut().spawn(Camera3d::default()).id();
    let parent = game.app.world_mut().spawn(Transform::from_rotation(Quat::from_rotation_y(2.0))).id();
    let [upright, tilted] = [false, true].map(|tilts| {
        let animation = game.duelist();
        game.spawn((animation, Billboard { tilts, ..default() }, ChildOf(parent)))
    });
    let view = Transform::from_xyz(3.0, 5.0, -4.0).looking_at(Vec3::ZERO, Vec3::Y);
    game.entity(camera).insert(view);
    game.app.update();
    let facing = |entity| game.get::<GlobalTransform>(entity).back();
    assert!(
        facing(upright).abs_diff_eq(Vec3::new(0.6, 0.0, -0.8), 1e-4) && facing(tilted).abs_diff_eq(*view.back(), 1e-4)
    );

    let material = asset(&game, game.get::<MeshMaterial3d<StandardMaterial>>(upright));
    let textures = [&material.base_color_texture, &material.normal_map_texture];
    let formats = textures.map(|texture| asset(&game, texture.as_ref().unwrap()).texture_descriptor.format);
    assert_eq!(formats, [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm]);
    assert!(!game.has::<Sprite>(upright));
}

#[test]
fn an_entity_that_loses_its_material_is_a_sprite_again_and_faces_as_it_did() {
    let mut game = game();
    let hero = game.spawn(game.load_in_parts());
    game.animation(hero).set_flip_x(true);
    game.app.update();
    let flash = color_material(&mut game);
    game.entity(hero).insert(flash);
    game.run_ms(40);
    game.entity(hero).remove::<MeshMaterial2d<ColorMaterial>>();
    game.app.update();
    assert!(game.get::<Sprite>(hero).flip_x && game.animator(hero).flip_x() && !game.has::<Mesh2d>(hero));
    assert_eq!(game.children(hero), [1.0, 1.0]);
    assert!(game.get::<Children>(hero).iter().all(|child| !game.has::<Mesh2d>(child)));
    game.until(|game| game.app.world().resource::<Assets<ColorMaterial>>().is_empty());
}

#[test]
fn a_material_of_another_type_takes_over_whichever_change_comes_first() {
    for removes_first in [false, true] {
        let mut game = game();
        let flat = color_material(&mut game);
        let solid = MeshMaterial3d(game.app.world_mut().add_asset::<StandardMaterial>(StandardMaterial::default()));
        let hero = game.spawn((game.load_in_parts(), flat));
        match removes_first {
            true => _ = game.entity(hero).remove::<MeshMaterial2d<ColorMaterial>>().insert(solid),
            false => _ = game.entity(hero).insert(solid).remove::<MeshMaterial2d<ColorMaterial>>(),
        }
        game.app.update();
        let all: Vec<Entity> = game.get::<Children>(hero).iter().chain([hero]).collect();
        let kinds = |&entity| [game.has::<Sprite>(entity), game.has::<Mesh2d>(entity), game.has::<Mesh3d>(entity)];
        assert_eq!(all.iter().map(kinds).collect::<Vec<_>>(), [[false, false, true]; 3]);
    }
}

#[test]
fn a_mesh_that_the_game_gives_changes_or_takes_away_is_followed_at_once() {
    let mut game = game();
    let material = color_material(&mut game);
    let hero = game.spawn((game.load_in_parts(), material));
    let shown = |game: &Game| {
        let is_whole = game.get::<SpriteAnimation>(hero).pictures()[1].source.size() == Vec2::new(64.0, 48.0);
        ([hero, game.get::<Children>(hero)[1]].map(|entity| game.get::<Mesh2d>(entity).clone()), is_whole)
    };
    let fitted = shown(&game);
    for radius in [9.0, 5.0] {
        let mesh = Mesh2d(game.app.world_mut().add_asset(Circle::new(radius)));
        *game.entity(hero).get_mut::<Mesh2d>().unwrap() = mesh.clone();
        game.app.update();
        assert_eq!(shown(&game), ([mesh.clone(), mesh], true));
        game.run_ms(100);
    }
    game.entity(hero).remove::<Mesh2d>();
    game.run_ms(40);
    assert_eq!(shown(&game), fitted);
}

#[test]
fn a_billboard_that_loses_its_material_gets_the_unlit_one() {
    let mut game = game();
    let lit = MeshMaterial3d::<StandardMaterial>(game.app.world_mut().add_asset(StandardMaterial::default()));
    let hero = game.spawn((game.load("knight.json"), Billboard::default(), lit));
    game.entity(hero).remove::<MeshMaterial3d<StandardMaterial>>();
    game.app.update();
    let material = asset(&game, game.get::<MeshMaterial3d<StandardMaterial>>(hero));
    assert!(material.unlit && material.base_color_texture.is_some() && !game.has::<Sprite>(hero));
}
