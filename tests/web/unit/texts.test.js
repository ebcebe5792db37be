import assert from "node:assert/strict";
import { test } from "node:test";
import { Texts } from "../../../host_tools/karel_tools/web/shared/texts.js";

globalThis.document = { documentElement: { lang: "en" } };

test("a count of one picks the singular, and a value stays text", () => {
  const texts = new Texts({
    en: { runs: "{count} runs by {name}", "runs.one": "A run by {name}" },
  });
  assert.equal(texts.say("runs", { count: 1, name: "{count}" }), "A run by {count}");
  assert.equal(texts.say("runs", { count: 2, name: "Ada" }), "2 runs by Ada");
});
