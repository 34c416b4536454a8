"""A scene's card, and the news of who comes and goes."""

from collections.abc import Sequence

from campaign.core.settings import Games
from campaign.scenes.arrivals import Arrivals
from campaign.scenes.copies import Copies
from campaign.scenes.scenes import SceneChange, SceneView
from cogs.dispatch.messages import Menu, Post, Reply, custom_id
from cogs.dispatch.text import bold, dotted, lines, plain
from rules.phrasing import counted, series


def card(scene: SceneView) -> Reply:
    heading = dotted(_title(scene, "**The scene**"), _head_count(scene))
    here = f"Here: {_names(scene.people)}." if scene.people else "Nobody is here."
    if not scene.games.includes(Games.SORTE):
        return Reply(heading, here)
    options = {name: name for name in scene.people}
    return Reply(heading, here, [Menu("Read someone's strands", custom_id("read_target"), options)])


def start_preview(change: SceneChange) -> Reply:
    question = f"Start {_title(change.scene, 'a scene')}? The table will see who is in it."
    if change.ends:
        question += f" That ends {_title(change.ends, 'the last scene')}."
    return Reply(question, arriving(change.arrivals))


def add_preview(change: SceneChange) -> Reply:
    question = "Bring them into the scene? The table will see their names."
    return Reply(question, arriving(change.arrivals))


def started(change: SceneChange) -> Reply:
    said = f"{_title(change.scene, 'The scene')} has started."
    if change.ends:
        said += f" That ended {_title(change.ends, 'the last scene')}."
    return Reply(said).then(Post(card(change.scene)))


def added(change: SceneChange) -> Reply:
    people = change.arrivals.people
    if len(people) == 1:
        return _with_news(change.scene, f"{_names(people)} joins the scene.")
    return _with_news(change.scene, f"{_names(people)} join the scene.")


def removed(scene: SceneView, people: Sequence[str]) -> Reply:
    if len(people) == 1:
        return _with_news(scene, f"{_names(people)} leaves the scene.")
    return _with_news(scene, f"{_names(people)} leave the scene.")


def ended(scene: SceneView) -> Reply:
    answer = Reply(f"Ended {_title(scene, 'the scene')} in <#{scene.channel_id}>.")
    news = Reply(f"{_title(scene, 'The scene')} is over.")
    return answer.then(Post(news, scene.channel_id))


def arriving(arrivals: Arrivals) -> str:
    """For the GM's preview: who is coming, by how much the table knew of them."""
    new = [_new_name(name, close) for name, close in arrivals.new.items()]
    new_to_the_table = {*arrivals.just_made, *arrivals.unlisted}
    known = [name for name in arrivals.people if name not in new_to_the_table]
    return lines(
        f"**Unlisted until now:** {_names(arrivals.unlisted)}" if arrivals.unlisted else "",
        f"**New NPCs:** {series(new)}" if new else "",
        *map(_copies, arrivals.copies),
        f"**Already known:** {_names(known)}" if known else "",
    )


def _with_news(scene: SceneView, news: str) -> Reply:
    return Reply(f"The scene now has {_head_count(scene)}.").then(Post(Reply(news)))


def _copies(copies: Copies) -> str:
    said = []
    if copies.new and copies.has_original:
        heading = f"New, each with a copy of {plain(copies.name)}'s sheet"
        said.append(f"**{heading}:** {_names(copies.new)}")
    elif copies.new:
        missing = _new_name(copies.name, copies.close_name)
        said.append(f"**New NPCs:** {_names(copies.new)}")
        said.append(f"They have blank sheets, since nobody is called {missing}.")
    if copies.passed_over:
        said.append(f"**Left out, being hurt or no longer a copy:** {_names(copies.passed_over)}")
    return lines(*said)


def _new_name(name: str, close: str | None) -> str:
    return f"{plain(name)} (did you mean {plain(close)}?)" if close else plain(name)


def _title(scene: SceneView, if_unnamed: str) -> str:
    return bold(scene.name) if scene.name else if_unnamed


def _head_count(scene: SceneView) -> str:
    return counted(len(scene.people), "person", "people")


def _names(people: Sequence[str]) -> str:
    return series(plain(name) for name in people)
