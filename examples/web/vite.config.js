import celplay from "celplay/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [celplay()],
  base: "./",
  build: { rolldownOptions: { input: ["index.html", "pixi.html", "phaser.html"] }, chunkSizeWarningLimit: 2000 },
  // Only because the package and the art lie elsewhere in this repository.
  resolve: { dedupe: ["pixi.js", "phaser"] },
  server: { fs: { allow: [".", "../../assets", "../../web"] } },
});
