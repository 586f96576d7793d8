import { createRoot } from "react-dom/client";
import { App } from "./layout/App.tsx";
import { start } from "./start.ts";
import "./style/base.css";
import "./style/controls.css";
import "./style/fields.css";
import "./style/lists.css";
import "./style/popups.css";
import "./style/layout.css";
import "./style/welcome.css";
import "./style/picture.css";

createRoot(document.getElementById("root")!).render(<App />);
void start();
