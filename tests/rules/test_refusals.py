from sns_site.rules.model.fighters import Skill
from sns_site.rules.wording.refusals import Reason, Refused


def test_a_refusal_reads_as_its_english_sentence():
    refusal = Refused(Reason.LACKS_SKILL, who="Anna", skill=Skill.TECH.word, level=2)
    assert str(refusal) == "Anna needs Tech 2."
