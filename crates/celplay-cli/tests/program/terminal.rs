//! `celplay play`, in a real terminal.

use crate::support::*;

struct Session(Project);

impl Session {
    fn start() -> Self {
        let session = Self::play("knight.json attack");
        session.shows("▶ attack");
        session
    }

    /// Afterwards the shell prints the program's status, and whether the terminal is as it was.
    fn play(arguments: &str) -> Self {
        let session = Self(Project::new());
        session.0.copy_folder(&repository("tests/scenarios/art"), "");
        let script = format!(
            "before=$(stty -g); sh -c 'echo $$ > pid; exec \"$0\" play {arguments}' '{PROGRAM}'; \
             echo \"status $?\"; [ \"$before\" = \"$(stty -g)\" ] && echo restored; sleep 60"
        );
        session.tmux(&["new-session", "-d", "-x", "100", "-y", "32", &script]);
        session
    }

    fn tmux(&self, words: &[&str]) -> String {
        Run::from(self.0.command("tmux").args(["-u", "-f", "/dev/null", "-S", "socket"]).args(words).output().unwrap())
            .ok()
    }

    fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p", "-e"])
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        eventually(text, || self.screen().contains(text));
    }

    fn press(&self, keys: &str) {
        self.tmux(&[&["send-keys"], &keys.split(' ').collect::<Vec<_>>()[..]].concat());
    }

    fn assert_restored(&self) {
        self.shows("status 0\nrestored");
        assert_eq!(self.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"]), "0 1 1\n");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.0.command("tmux").args(["-S", "socket", "kill-server"]).output();
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_plays_in_true_colour_and_obeys_its_keys() {
    let session = Session::start();
    session.shows("marker hit");
    assert!(session.screen().contains("38;2;") && session.screen().contains('▀'));
    session.press("Space Enter Right Right");
    session.shows("attack  step 3/5  frame 12   320/600 ms  speed 1  paused");
    let picture = || session.screen().lines().take(26).collect::<String>();
    for (key, word) in [("f", "flipped"), ("b", "flipped  boxes")] {
        let before = picture();
        session.press(key);
        session.shows(word);
        assert_ne!(picture(), before);
    }
    session.press("+ r Down");
    session.shows("jump  step 5/5  frame 15   500/500 ms  speed -2");
    session.tmux(&["resize-window", "-x", "3", "-y", "2"]);
    session.tmux(&["resize-window", "-x", "90", "-y", "20"]);
    session.shows("q quit");
    session.press("q");
    session.assert_restored();
}

#[test]
#[ignore = "needs tmux"]
fn it_runs_a_machine_whose_parameters_the_keys_set() {
    let session = Session::play("rig.aseprite --origin root --machine rig.machine.toml");
    session.shows("state move  idle");
    session.press("Down ] ] ]");
    session.shows("▶ 2 speed 0.5");
    session.shows("state move  walk");
    session.press("[ [ [ [ 4");
    session.shows("2 speed -0.1");
    session.shows("▶ 4 timid true");
    session.press("1");
    session.shows("▶ bow");
    session.shows("held");
    session.press("Space 3");
    session.shows("3 strike ●");
    session.press("[ g Space");
    session.shows("state move  idle");

    session.0.replace("rig.machine.toml", "\"drawn\"", "\"dawn\"");
    session.press("s");
    session.shows("\"dawn\"");
    session.0.replace("rig.machine.toml", "\"dawn\"", "\"drawn\"");
    session.0.replace("rig.machine.toml", "timid", "wary");
    session.press("s");
    session.shows("4 wary false");
    session.press("q");
    session.assert_restored();
}

#[test]
#[ignore = "needs tmux"]
fn travelling_art_stands_in_place_when_it_has_a_painted_origin() {
    // These two frames hold the same figure, 11 pixels apart.
    let pictures = |options: &str| {
        let session = Session::play(&format!("rig.aseprite retreat {options}"));
        session.shows("▶ retreat");
        // Once the flip shows, all the keys before it have acted.
        [("Space Enter Right Right f", "frame 22"), ("Right", "frame 24")].map(|(keys, status)| {
            session.press(keys);
            session.shows("flipped");
            session.shows(status);
            session.screen().lines().take(28).collect::<String>()
        })
    };
    let ([first, second], [first_in_place, second_in_place]) = (pictures(""), pictures("--origin root"));
    assert_ne!(first, second);
    assert_eq!(first_in_place, second_in_place);
}

#[test]
fn it_refuses_a_machine_that_does_not_fit_also_without_a_terminal() {
    let project = Project::new();
    project.copy_folder(&repository("tests/scenarios/art"), "");
    project.run("play knight.json --machine rig.machine.toml").fails(1, &["rig.machine.toml", "\"walk\""]);
    project.run("play rig.aseprite walk --machine rig.machine.toml").fails(2, &["--machine"]);
}

#[test]
#[ignore = "needs tmux"]
fn it_restores_the_terminal_on_ctrl_c_and_on_signals() {
    let session = Session::start();
    session.press("C-c");
    session.assert_restored();
    for signal in ["TERM", "INT", "HUP"] {
        let session = Session::start();
        Run::from(session.0.command("sh").args(["-c", &format!("kill -{signal} $(cat pid)")]).output().unwrap()).ok();
        session.assert_restored();
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_reloads_and_outlives_a_broken_save() {
    let session = Session::start();
    let whole = session.0.text("knight.json");
    session.0.write("knight.json", &whole[..700]);
    session.shows("cut off");
    session.0.write("knight.json", whole.replace("\"vanish\"", "\"melt\""));
    session.shows("melt");
    session.shows("▶ attack");
}

#[test]
#[ignore = "needs tmux"]
fn it_ends_when_its_terminal_is_closed() {
    let session = Session::start();
    let process = format!("/proc/{}/cmdline", session.0.text("pid").trim());
    let is_running = || std::fs::read(&process).is_ok_and(|words| !words.is_empty());
    assert!(is_running());
    session.tmux(&["kill-server"]);
    eventually("its end", || !is_running());
}
