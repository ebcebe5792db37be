"""The sentences that a page's scripts say."""

from karel.messages import languages
from karel_sim.messages import templates


def catalogue_json(*topics: str) -> dict[str, dict[str, str]]:
    """By language, the template of every code in the topics. `Texts` in texts.js reads it."""
    return {
        lang: {
            code: text
            for topic in ("page", *topics)
            for code, text in templates(lang, topic).items()
        }
        for lang in languages()
    }
