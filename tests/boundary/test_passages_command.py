from cotext.api.boundary import Topic
from cotext_boundary.commands.passages import passages


def test_a_topics_aliases_may_follow_a_colon():
    context = passages.make_context("passages", ["--topic", "education:school, teacher"])
    assert context.params["topics"] == [Topic("education", ("school", "teacher"))]
