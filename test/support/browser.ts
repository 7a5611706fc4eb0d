import { chromium } from "playwright-core";
import { pathOf } from "./tools.js";

export function launchChromium() {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath: pathOf("chromium"), args });
}
