import { render } from "preact";
import { App } from "./app.js";
import { queueKeys } from "./state/key-queue.js";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/source.css";
import "./styles/evidence.css";
import "./styles/dialogs.css";
import "./styles/narrow.css";

queueKeys();
render(<App />, document.body);
