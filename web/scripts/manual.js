// Renders the authors' pages of `docs/` for the studio, a section at a time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { WEB } from "./bundle.js";

/** The guide comes first. The pages that are left out are about the command line, or for advent's own developers. */
const PAGES = [
  "guide",
  "studio",
  "cookbook",
  "format",
  "scripts",
  "kinds",
  "people",
  "time",
  "conversation",
  "boards",
  "library",
  "players",
  "web",
  "tools",
  "solver",
  "glossary",
].map((name) => `${name}.md`);

/** @param {string} name */
export const readDoc = (name) => readFileSync(join(WEB, "../docs", name), "utf8");

/** @param {string} text */
const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** @param {string} heading */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/**
 * A page's title and its sections' titles are all the second level of the studio, whose own name is the first.
 * @param {string} file
 */
function rendererFor(file) {
  return new Marked({
    renderer: {
      heading({ tokens, text, depth }) {
        const tag = depth <= 2 ? "h2" : "h3";
        return `<${tag} data-anchor="${anchorOf(text)}">${this.parser.parseInline(tokens)}</${tag}>`;
      },
      code: ({ text, lang = "" }) => `<pre data-fence="${escape(lang)}">${escape(text)}\n</pre>`,
      html: ({ text }) => (text.startsWith("<!--") ? "" : escape(text)),
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        if (href.startsWith("https:")) return `<a href="${escape(href)}" target="_blank" rel="noreferrer">${words}</a>`;
        const [page, anchor = ""] = href.split("#");
        return PAGES.includes(page || file) ? `<a href="#${page || file}#${anchor}">${words}</a>` : words;
      },
      image({ href, text }) {
        if (!href.endsWith(".svg")) return "";
        return `<img alt="${escape(text)}" src="data:image/svg+xml,${encodeURIComponent(readDoc(href))}">`;
      },
    },
  });
}

/**
 * The tokens of each section of a page, its heading first.
 * @param {string} file
 */
export function sectionsOf(file) {
  /** @type {{ heading: string, tokens: import("marked").Token[] }[]} */
  const sections = [];
  for (const token of new Marked().lexer(readDoc(file))) {
    if (token.type === "heading" && token.depth <= 2) sections.push({ heading: token.text, tokens: [] });
    sections.at(-1)?.tokens.push(token);
  }
  return sections;
}

/** @returns {import("../studio/contents.ts").ManualPage[]} */
export function manual() {
  return PAGES.map((file) => {
    const sections = sectionsOf(file).map(({ heading, tokens }) => ({
      anchor: anchorOf(heading),
      title: heading.replaceAll("`", ""),
      html: rendererFor(file).parser(tokens),
    }));
    return { file, title: sections[0].title, sections };
  });
}
