"""Steps, which order the rounds that share a kickoff."""

NAMED = [f"Round of {size}" for size in (256, 128, 64, 32, 16)]
NAMED += ["Quarter-finals", "Semi-finals", "Third place", "Final"]


def round_order(matches):
    outside = [match for match in matches if match["stage"] != "group"]
    outside.sort(key=lambda match: (match["kickoff"], match["number"]))
    source = {f"{way}{match['number']}": match["round"] for match in outside for way in "WL"}
    feeds = {(a, b) for index, a in enumerate(NAMED) for b in NAMED[index + 1 :]}
    feeds |= {
        (source.get(m.get(slot)), m["round"])
        for m in outside
        for slot in ("home_slot", "away_slot")
    }
    listed, order = list(dict.fromkeys(match["round"] for match in outside)), []
    while listed:
        unfed = (b for b in listed if not any(a != b and (a, b) in feeds for a in listed))
        order.append(next(unfed, listed[0]))
        listed.remove(order[-1])
    return order


def steps(matches):
    """Each match's step, by its number."""
    order, found = round_order(matches), {}
    for match in matches:
        found[match["number"]] = 0
        if match["stage"] != "group":
            earlier = order[: order.index(match["round"])]
            together = {
                (m["stage"], m["round"]) for m in matches if m["kickoff"] == match["kickoff"]
            }
            found[match["number"]] = any(stage == "group" for stage, _ in together) + sum(
                name in earlier and stage in ("knockout", match["stage"])
                for stage, name in together
            )
    return found
