// The files of the pack, and the findings in them.
import { indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { button, element, onClick, say } from "./dom.js";
import { toBase64 } from "./store.js";

/** @typedef {import("./store.js").Files} Files */
/** @typedef {{ is_error: boolean, message: string, help: ?string, file: string, line: number, start: number, end: number }} Finding */

/** The findings that are listed. */
const MOST_LISTED = 100;

/** @param {Finding} finding */
const words = ({ message, help }) => (help ? `${message}; ${help}` : message);

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Editor {
  /** @type {Files} */
  files = {};
  #path = "";
  /** @type {Finding[]} */
  #findings = [];
  /** @type {Map<string, EditorState>} Each file keeps its own undo. */
  #states = new Map();
  #view = new EditorView({ parent: element("editor", HTMLElement) });
  #onEdit;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    const picker = element("picker", HTMLInputElement);
    onClick("add", () => this.#add("Prototypes/new.yml", ""));
    onClick("upload", () => picker.click());
    picker.addEventListener("change", async () => {
      const file = picker.files?.[0];
      if (file) this.#add(`Textures/barrier.rsi/${file.name}`, { base64: await toBase64(file) });
      picker.value = "";
    });
    onClick("remove", () => {
      if (Object.keys(this.files).length < 2 || !confirm(`Delete ${this.#path}?`)) return;
      delete this.files[this.#path];
      this.show(this.files);
      onEdit();
    });
  }

  /** @param {Files} files */
  show(files) {
    this.files = files;
    this.#states.clear();
    const paths = Object.keys(files);
    this.#open(paths.findLast((path) => path.startsWith("Prototypes/")) ?? paths[0] ?? "");
  }

  /** @param {Finding[]} findings */
  report(findings) {
    this.#findings = findings;
    const errors = findings.filter((finding) => finding.is_error).length;
    say("verdict", `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`);
    const items = findings.slice(0, MOST_LISTED).map((finding) => {
      const item = document.createElement("li");
      item.className = finding.is_error ? "error" : "warning";
      item.append(button(`${finding.file}:${finding.line}: ${words(finding)}`, () => this.#reveal(finding)));
      return item;
    });
    element("findings", HTMLElement).replaceChildren(...items);
    this.#underline();
  }

  /** @param {string} suggested @param {Files[string]} contents */
  #add(suggested, contents) {
    const path = prompt("Its path in the pack:", suggested)?.trim().replaceAll("\\", "/");
    if (!path || (path in this.files && !confirm(`Replace ${path}?`))) return;
    this.files[path] = contents;
    this.#states.delete(path);
    this.#open(path);
    this.#onEdit();
  }

  /** @param {string} path */
  #open(path) {
    this.#path = path;
    const [contents, picture] = [this.files[path] ?? "", element("picture", HTMLImageElement)];
    picture.hidden = typeof contents === "string";
    element("editor", HTMLElement).hidden = !picture.hidden;
    if (typeof contents === "string") {
      this.#view.setState(this.#states.get(path) ?? this.#stateOf(path, contents));
      this.#underline();
    } else {
      picture.src = `data:image/png;base64,${contents.base64}`;
    }
    const tabs = Object.keys(this.files).map((own) =>
      Object.assign(
        button(own, () => this.#open(own)),
        { ariaPressed: String(own === path) },
      ),
    );
    element("files", HTMLElement).replaceChildren(...tabs);
  }

  /** @param {string} path @param {string} doc */
  #stateOf(path, doc) {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      this.#states.set(path, state);
      this.files[path] = state.doc.toString();
      this.#onEdit();
    });
    const label = EditorView.contentAttributes.of({ "aria-label": path });
    return EditorState.create({
      doc,
      extensions: [basicSetup, keymap.of([indentWithTab]), yaml(), lintGutter(), listener, label],
    });
  }

  #underline() {
    const { state } = this.#view;
    const diagnostics = this.#findings
      .filter((finding) => finding.file === this.#path)
      .map((finding) => {
        const from = Math.min(finding.start, state.doc.length);
        const severity = /** @type {"error" | "warning"} */ (finding.is_error ? "error" : "warning");
        return { from, to: Math.min(finding.end, state.doc.lineAt(from).to), severity, message: words(finding) };
      });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {Finding} finding */
  #reveal({ file, start }) {
    if (!(file in this.files)) return;
    this.#open(file);
    this.#view.dispatch({ selection: { anchor: Math.min(start, this.#view.state.doc.length) }, scrollIntoView: true });
    this.#view.focus();
  }
}
