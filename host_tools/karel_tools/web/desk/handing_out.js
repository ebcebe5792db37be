// @ts-check
// Hand out: a unit as a link, a zip and worksheets.

import { drawWorksheets } from "../../pages/worksheet_pictures.js";
import { element } from "../shared/dom.js";
import { toLink } from "../shared/links.js";
import { button, download, linkField, list, paragraph } from "../shared/widgets.js";
import { save, say, whyNot } from "./context.js";
import { printPage } from "./printing.js";
import { askJudge } from "./sealing.js";
import { written } from "./writing.js";

/** @import { Unit } from "./context.js" */

// Google Classroom takes no longer address.
const LONGEST_LINK = 2024;

/** @type {(code: string, ...content: unknown[]) => HTMLElement} */
const card = (code, ...content) =>
  element("section", { class: "way" }, element("h3", {}, say(code)), ...content);

/** @param {Unit} unit */
export function handingOut(unit) {
  const box = element("div", { class: "ways" }, paragraph(say("desk.working"), "busy"));
  askJudge("hand_out", { unit: written(unit) }).then(
    (made) => box.replaceChildren(...ways(unit, made).filter(Boolean)),
    (error) => box.replaceChildren(paragraph(whyNot(error), "halt bad")),
  );
  return [box];
}

/**
 * @param {Unit} unit
 * @param {{zip: string, linked: object | null, worksheets: string, warnings: string[]}} made
 */
function ways({ title }, { zip, linked, worksheets, warnings }) {
  const { link, parts, copy } = linkField(`#/?unit=${toLink(JSON.stringify(linked))}`);
  const isOnSite = location.protocol !== "file:";
  const fits = isOnSite && linked && link.length <= LONGEST_LINK;
  const asLink = fits
    ? [paragraph(say("desk.link_help")), ...parts, copy]
    : [paragraph(say(isOnSite ? "desk.link_too_long" : "desk.link_needs_site"), "halt warn")];
  const sheets = element(
    "div",
    { class: "tools" },
    button(say("desk.print"), () => printPage(worksheets, drawWorksheets)),
    button(say("desk.download_sheets"), () => download(`${title}.html`, worksheets, "text/html")),
  );
  return [
    card("desk.as_link", ...asLink),
    card(
      "desk.as_zip",
      paragraph(say("desk.zip_help")),
      button(say("desk.download_handout"), () => save(`${title}.zip`, zip), fits ? "" : "primary"),
    ),
    card("desk.as_sheets", paragraph(say("desk.sheets_help")), sheets),
    paragraph(say("desk.no_secrets"), "muted"),
    list(warnings, "problems"),
  ];
}
