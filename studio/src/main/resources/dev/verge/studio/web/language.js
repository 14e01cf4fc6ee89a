import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
/** @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete" */

const words = (/** @type {string} */ text) => new Set(text.split(/\s+/));

const KEYWORDS = words(`input const let import require output on dense hold linear environment modes machine noise when
  after from context at unit expires never every per run initial var error state region entry exit raise finite assuming
  real int rational bool text event objects by in where freeze if then else dynamics example expect`);
const OPERATORS = words(`G F X WX H O Y U R W S P always globally eventually finally next until release historically once
  prev since not and or implies iff forall exists`);

/** A name as it is written between two of these quotes. @param {string} name @param {string} quote */
export const escaped = (name, quote) => name.replaceAll(quote, quote + quote);

/** The names that a text defines itself, whether or not it compiles. @param {string} text */
export function definedIn(text) {
  return new Set(Array.from(text.matchAll(/\b(?:input|const|let|require|environment|modes|machine|objects)\s+(\w+)/g), (match) => match[1]));
}

/** Colours words. Only the compiler parses the language, and it reports the errors. */
export const highlighting = [
  StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    startState: () => ({ example: false }),
    token(stream, state) {
      if (stream.match(/#.*/)) return "comment";
      // The lines of an example: a row of its table, or what it sets or reads.
      if (stream.column() === stream.indentation() && !stream.match(/\s/, false)) {
        if (state.example && stream.match(/\|.*/)) return null;
        if (state.example && stream.match(/(set|log|context)\b|expect( no)?( action)?\b/)) return "keyword";
      }
      if (stream.match(/example\s*"/, false)) state.example = true;
      if (stream.peek() === "}") state.example = false;
      if (state.example && stream.match(/(passed|violated|open|inconclusive|untested|margin)\b/)) return "keyword";
      if (stream.match(/"[^"]*"?/)) return "string";
      if (stream.match(/`[^`]*`?/)) return null;
      if (stream.match(/\.\./)) return null;
      if (stream.match(/\d*\.?\d+([eE][-+]?\d+)?((ns|us|ms|s|min|h)\b)?|(true|false|inf)\b/)) return "number";
      if (stream.match(/<->|->|<>|\[\]|[&!□◊¬∧∨→↔]/)) return "operator";
      if (!stream.match(/[\p{L}_][\p{L}\d_]*/u)) return (stream.next(), null);
      const word = stream.current();
      if (OPERATORS.has(word)) return "operator";
      if (stream.match(/(\[[^\]]*\])?\(/, false)) return "typeName";
      return KEYWORDS.has(word) ? "keyword" : null;
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, class: "word-comment" },
      { tag: tags.string, class: "word-string" },
      { tag: tags.number, class: "word-number" },
      { tag: tags.operator, class: "word-operator" },
      { tag: tags.keyword, class: "word-keyword" },
      { tag: tags.typeName, class: "word-builtin" },
    ]),
  ),
];

/**
 * Offers the log's signals first, then what the text defines, then the language's own words.
 * @param {CompletionContext} context @param {Vocabulary} vocabulary @returns {CompletionResult | null}
 */
export function complete(context, { signals, values, functions }) {
  const column = context.matchBefore(/\b(from|by)\s+"[^"]*/);
  if (column) {
    const options = signals.map((it) => ({ label: it.name, apply: escaped(it.name, '"'), detail: it.type }));
    return { from: column.from + column.text.indexOf('"') + 1, options };
  }
  const line = context.matchBefore(/.*/)?.text ?? "";
  if (line.replace(/`[^`]*(`|$)|"[^"]*("|$)/g, "").includes("#") || line.replace(/`[^`]*(`|$)/g, "").split('"').length % 2 === 0) return null;
  const logged = signals.map((it) => ({ label: it.spelling, detail: `${it.type}, in the log`, boost: 2 }));
  const quoted = line.split("`").length % 2 === 0 && context.matchBefore(/`[^`]*/);
  if (quoted) {
    const closed = context.state.sliceDoc(context.pos, context.pos + 1) === "`";
    const options = signals.map((it, index) => ({ ...logged[index], label: it.name, apply: escaped(it.name, "`") + (closed ? "" : "`") }));
    return { from: quoted.from + 1, options };
  }
  // A slash divides, unless what is typed around it is part of a signal's name.
  const path = context.matchBefore(/[\w/.[\]]*[/.][\w[\]]*/);
  const along = path && /[a-z]/i.test(path.text) ? logged.filter((it) => it.label.includes(path.text)) : [];
  if (path && along.length > 0) return { from: path.from, options: along, filter: false };
  const word = context.matchBefore(/\w*/);
  // A lone capital is an operator, and a digit starts a number.
  if (!word || (!context.explicit && /^([GFXHOYURWSP]?|\d.*)$/.test(word.text))) return null;
  const known = new Set(signals.map((it) => it.name));
  const names = new Set([...definedIn(context.state.doc.toString()), ...values].filter((name) => !known.has(name)));
  const others = new Set([...KEYWORDS, "forall", "exists", "greatest", "least", "count", "sum", ...functions].filter((word) => !names.has(word)));
  return {
    from: word.from,
    options: [...logged, ...[...names].map((label) => ({ label, boost: 1 })), ...[...others].map((label) => ({ label }))],
  };
}
