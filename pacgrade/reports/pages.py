"""The template engine. Everything is escaped, so a student's text stays text."""

from functools import cache

import jinja2

from pacgrade.reports import text


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pacgrade.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        points=text.format_points, place=text.describe_place, verdict=text.describe_verdict
    )
    return environment.get_template(name)
