import { render } from "preact";
import { App } from "./app.js";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/source.css";
import "./styles/evidence.css";
import "./styles/dialogs.css";
import "./styles/narrow.css";

render(<App />, document.body);
