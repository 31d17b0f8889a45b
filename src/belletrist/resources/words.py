"""English words that carry grammar rather than subject matter."""

FUNCTION_WORDS = frozenset(
    """
    a about above across after again against all almost along already also although always am
    among an and another any anybody anyone anything are aren't around as at away back be because
    been before behind being below beside between both but by can can't cannot could couldn't did
    didn't do does doesn't doing don't done down during each either else enough even ever every
    everybody everyone everything few for from had hadn't has hasn't hath have haven't having he
    he'd he'll he's her here hers herself him himself his how however i i'd i'll i'm i've if in
    into is isn't it it's its itself just least less let let's like many may me might mine more
    most much must my myself neither never no nobody none nor not nothing now o of off oh on once
    one only onto or other others ought our ours ourselves out over own perhaps quite rather
    same shall shan't she she'd she'll she's should shouldn't since so some somebody someone
    something still such than that that's the thee their theirs them themselves then there there's
    these they they'd they'll they're they've thine this those thou though through thus thy till to
    too toward towards under unless until unto up upon us very was wasn't we we'd we'll we're we've
    well were weren't what what's whatever when where whether which while who who's whom whose why
    will with within without won't would wouldn't ye yes yet you you'd you'll you're you've your
    yours yourself
    """.split()
)
