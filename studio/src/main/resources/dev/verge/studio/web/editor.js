import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { complete, escaped, highlighting } from "verge/language";

/** The specification's editor. Tab takes a completion, and otherwise moves on as it does elsewhere. */
export class Editor {
  /** @param {HTMLElement} parent @param {() => Vocabulary} vocabulary @param {() => void} changed */
  constructor(parent, vocabulary, changed) {
    this.height = 0;
    this.view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        history(),
        bracketMatching(),
        highlighting,
        placeholder("require keeps_distance: G gap >= 2 * speed"),
        autocompletion({ override: [(context) => complete(context, vocabulary())], icons: false, defaultKeymap: false }),
        // Enter always starts a line: it must not turn `speed` into `Speed1`.
        keymap.of(completionKeymap.filter((it) => it.key !== "Enter")),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Specification" }),
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of((update) => update.docChanged && changed()),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(text) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
  }

  /** Writes a signal's name at the caret, quoted as that place needs. @param {Signal} signal */
  insert({ name, spelling }) {
    const { doc, selection } = this.view.state;
    const { from, to } = selection.main;
    const before = doc.sliceString(doc.lineAt(from).from, from);
    const open = ['"', "`"].find((quote) => before.split(quote).length % 2 === 0);
    const after = doc.sliceString(to, to + 1);
    let text = /\b(from|by)\s*$/.test(before) ? `"${escaped(name, '"')}"` : spelling;
    if (open) text = escaped(name, open) + (after === open ? "" : open);
    else text = (/[\w`]$/.test(before) ? " " : "") + text + (/[\w`]/.test(after) ? " " : "");
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  /** Adds a statement on a line of its own, above the first requirement. @param {string} statement */
  declare(statement) {
    const from = Math.max(0, this.text.search(/^require\b/m));
    this.view.dispatch({ changes: { from, insert: `${statement}\n` }, selection: { anchor: from + statement.length + 1 }, scrollIntoView: true });
    this.view.focus();
  }

  /** For when a message has taken some of its room. */
  keepCaretInView() {
    if (this.view.hasFocus && this.view.dom.clientHeight !== this.height) this.view.dispatch({ scrollIntoView: true });
    this.height = this.view.dom.clientHeight;
  }

  /**
   * Underlines the places that the compiler's messages name, as in `editor:3:14`, and an input that the log lacks.
   * @param {string[]} messages @param {"error" | "warning"} severity
   */
  mark(messages, severity) {
    const { doc } = this.view.state;
    const marks = messages.flatMap((text) =>
      [...text.matchAll(/(?:^|used at )editor:(\d+):(\d+)/g)].map((place) => {
        const line = doc.line(Math.min(Number(place[1]), doc.lines));
        const before = [...line.text].slice(0, Number(place[2]) - 1).join("");
        const size = /^\w+|^./u.exec(line.text.slice(before.length))?.[0].length ?? 0;
        const from = line.from + before.length;
        return { from, to: from + size, severity, message: text.split("\n")[0].replace(/^editor:\d+:\d+: /, "") };
      }),
    );
    for (const text of messages) {
      const input = /: no column .*? for the input '(.*?)'(?:[;\s]|$)/.exec(text)?.[1];
      const word = [...this.text.matchAll(/#.*|"[^"]*"|`([^`]*)`|\w+/g)].find((it) => (it[1] ?? it[0]) === input);
      if (word) marks.push({ from: word.index, to: word.index + word[0].length, severity, message: text });
    }
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }
}
