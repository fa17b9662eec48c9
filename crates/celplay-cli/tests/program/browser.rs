//! The gallery, in a real browser.

use crate::support::*;

const HOSTILE: &str = "</script><img src=x onerror=document.body.remove()><!--";

/// Runs after the page's own script. It uses the page as a person would, and writes what it saw into the title.
const VISITOR: &str = r#"<script>
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const until = async (holds) => { while (!holds()) await sleep(10); };
const card = (name) => [...document.querySelectorAll("article")].find((each) => each.querySelector("h3").textContent === name);
(async () => {
  const [run, attack] = [card("run"), card("attack")];
  await until(() => run.querySelector(".position")?.textContent.startsWith("step 3"));
  attack.querySelectorAll(".timeline button")[1].click();
  attack.querySelector(".next").click();
  const canvas = attack.querySelector("canvas");
  const pixel = canvas.getContext("2d").getImageData(45 * canvas.width / 64, 20 * canvas.height / 48, 1, 1).data;
  const texts = (parent, selector) => [...parent.querySelectorAll(selector)].map((each) => each.textContent);
  const seen = {
    attack: texts(attack, ".position, .marker, .toggle"), pixel: [...pixel],
    names: texts(document, "h3").slice(-1), errors: texts(document, ".error").length, images: document.images.length,
  };
  Object.assign(document.getElementById("filter"), { value: "APP" }).dispatchEvent(new Event("input"));
  seen.filtered = texts(document, "article:not([hidden]) h3");
  console.log("SEEN " + JSON.stringify(seen) + " NEES");
})();
</script>"#;

#[test]
#[ignore = "needs Chromium"]
fn the_gallery_plays_steps_filters_and_keeps_names_as_text() {
    let project = Project::new();
    project.write_odd_sprite("odd.json", HOSTILE);
    project.write("broken.ase", "not a sprite");
    project
        .run("gallery knight.aseprite broken.ase odd.json -o page.html")
        .fails(1, &["broken.ase", "Wrote 3 sprites"]);
    project.write("visited.html", project.text("page.html") + VISITOR);

    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let mut browser = project.command("chromium");
    browser.args(quiet.split(' ')).args([
        "--enable-logging=stderr",
        "--window-size=1300,1400",
        "--user-data-dir=profile",
        "visited.html",
    ]);
    // Chromium refuses to run as root with its sandbox.
    if Run::from(project.command("id").arg("-u").output().unwrap()).ok().trim() == "0" {
        browser.arg("--no-sandbox");
    }
    // With a debugging port it stays open after the page has loaded, until it is stopped.
    let log = std::fs::File::create(project.path("log")).unwrap();
    let browser = Stopped(browser.arg("--remote-debugging-port=0").stderr(log).spawn().unwrap());
    eventually("the visit", || project.text("log").contains(" NEES"));
    drop(browser);

    let log = project.text("log");
    let seen: serde_json::Value =
        serde_json::from_str(log.split("SEEN ").nth(1).unwrap().split(" NEES").next().unwrap()).unwrap();
    let pixel = celplay::load(project.path("knight.aseprite")).unwrap().frame_image(12).unwrap().pixel(45, 20);
    let expected = serde_json::json!({
        "attack": ["Play", "step 2 · starts at 320 ms · lasts 40 ms", "marker hit"], "pixel": pixel,
        "names": [HOSTILE], "errors": 1, "images": 0, "filtered": ["appear"],
    });
    assert_eq!(seen, expected);
    assert!(!log.contains("Uncaught"), "{log}");
}
