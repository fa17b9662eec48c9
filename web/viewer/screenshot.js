// Takes the manual's picture of the diff page. Usage: node web/viewer/screenshot.js

import { afterFrames, button, launch, Project, repository, rework } from "./test/support.js";

const project = new Project();
project.writeKnight("old/knight");
project.writeKnight("new/knight", rework);
project.run("diff old new --html page.html");

const browser = await launch();
const page = await browser.newPage({
  viewport: { width: 1240, height: 900 },
  colorScheme: "dark",
  reducedMotion: "reduce",
});
await page.goto(project.url("page.html"));
await button(page, "Pair by step").click();
await button(page, "Go to 400 ms").first().click();
await afterFrames(page, 5);
const { y, height } = await page.locator("article").first().boundingBox();
await page.screenshot({
  path: repository("docs/images/diff.png"),
  clip: { x: 0, y: 0, width: 1240, height: y + height + 10 },
});
await browser.close();
