import { createRoot } from "react-dom/client";
import { App } from "./layout/App.tsx";
import { start } from "./start.ts";
import "./style/base.css";
import "./style/controls.css";
import "./style/layout.css";
import "./style/picture.css";

createRoot(document.getElementById("root")!).render(<App />);
void start();
