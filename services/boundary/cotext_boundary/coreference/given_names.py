"""Common given names that English speakers read as a woman's or a man's. Names in use for both are left out."""

WOMEN = frozenset(
    """
    abigail ada agnes aisha alexandra alice alicia alison amanda amber amelia amy ana angela anita ann anna anne annie
    audrey barbara beatrice becky beth betty bonnie brenda bridget brittany camilla carla carmen carol caroline carolyn
    carrie catherine cathy charlotte cheryl chloe christina christine cindy claire clara claudia condoleezza connie
    cynthia daisy danielle dawn debbie deborah debra denise diana diane dianne dolores donna doris dorothy edith edna
    eleanor elena eliza elizabeth ella ellen emily emma erica erin esther ethel eva eve evelyn fatima fiona florence
    frances gabrielle gail gina gladys gloria grace gwen hannah harriet hazel heather helen hillary holly ingrid irene
    isabel isabella jacqueline jane janet janice jennifer jenny jessica jill joan joanna joanne josephine joyce judith
    judy julia julie kamala karen kate katherine kathleen kathryn kathy katie kimberly kristen laura lauren lillian
    lily linda lisa liz lois louise lucy lydia madeleine maggie margaret maria marie marilyn martha mary maureen maya
    megan melania melissa mia michelle mildred molly monica nancy naomi natalie natasha nicole nina nora olga olivia
    pamela patricia paula pauline peggy phyllis priya rachel rebecca rita rosa rose ruby ruth sally samantha sandra
    sara sarah sharon sheila shirley sofia sonia sophia sophie stephanie sue susan suzanne sylvia teresa theresa
    tiffany tina ursula valerie vanessa vera veronica victoria virginia wendy yvonne zoe
    """.split()
)
MEN = frozenset(
    """
    aaron abraham adam ahmed alan albert alexander alfred ali andrew andy anthony antonio arnold arthur barack barry
    ben benjamin bernard bernie bill billy bob bobby boris brad brandon brian bruce carl carlos charles christopher
    chuck craig dan daniel danny dave david dennis derek dick don donald doug douglas dwight earl ed eddie edgar edmund
    edward emmanuel eric ernest ethan eugene francis frank franklin fred frederick gary george gerald gordon greg
    gregory hans harold harry henry herbert howard hugh ian isaac ivan jack jacob jake james jason jeff jeffrey jeremy
    jerry jim jimmy joe joel john johnny jon jonathan jose joseph josh joshua juan justin keith ken kenneth kevin kyle
    larry lawrence leo leonard liam louis luis luke lyndon marco marcus mario mark martin matt matthew michael miguel
    mike mitch mohammed muhammad nathan neil nelson nicholas nick noah norman oliver omar oscar patrick paul pedro pete
    peter phil philip pierre ralph raymond richard rick robert roger ron ronald roy russell ryan samuel scott sean
    simon stanley stephen steve steven ted theodore thomas tim timothy todd tom tony victor vincent vladimir walter
    warren wayne william winston zachary
    """.split()
)
