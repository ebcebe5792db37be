// The page's data, and its texts in the pupil's language.

import { site } from "./resources.js";
import { Texts } from "./texts.js";

export { site };
export const texts = new Texts(site.catalogue);
export const say = (code, values) => texts.say(code, values);
export const pick = (translations) => texts.pick(translations);
