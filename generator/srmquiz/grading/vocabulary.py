"""What students call each quantity, beyond the words that the paper prints."""

from srmquiz.answers.labels import Vocabulary

_STOPS = "iteration iterations iter t stop stops stopped stopping run algorithm on end"
_MOVES = "movement movements move moves moved shift distance center centers centres iteration"
_SQUARES = "wcss wss ss sse sum squares within cluster total square squared sq iteration stop"
_CHANCE = "p pr prob probability chance"
_CENTERS = "c center centers centre centres centroid centroids mean means cluster"
_CHANGES = (
    "change changes changed changing switch switches switched move moves moved swap reassigned"
)
_MEMBERS = "observation observations obs point points cluster clusters x any some one them"
_MAX, _TOTAL = r"max\w*|largest", r"total|tot|sum"
_MISS = r"miss\w*|fail\w*|bad|not (?:the )?(?:global )?optim\w+"
_HOLDS, _FAILS = r"holds?|stops?|met|satisfied", r"fails?|failed|continues|unmet"

_WCSS = Vocabulary("wcss", _SQUARES)
_FALL = Vocabulary(
    r"falls?|drops?|decreases?|reduction|diff\w*|gain|excess|gap|improvement|δ\w*",
    f"{_SQUARES} further more lower higher",
)
_RULES = Vocabulary(
    words="rule rules criterion condition hold holds met reached reaches hit hits satisfied "
    "apply applies both alone stop stops stopped stopping triggered them",
    members={
        "assignments": r"(?:(?:stable|unchanged|repeated|same) )?(?:assignments?|labels)"
        r"(?: (?:repeat(?:ed)?|unchanged|stable))?|stability",
        "movement": r"(?:(?:max(?:imum)?|total) )?movements?(?: tolerance)?|tolerance|tol",
        "cap": r"iterations?[ -](?:cap|limit)|limit"
        r"|max(?:imum)?[ _.-]*(?:number of )?iter(?:ations?|s)?",
    },
)
_OBSERVATIONS = Vocabulary(words=f"{_CHANGES} {_MEMBERS} go goes")
_RULE_WORDS = "rule rules movement tolerance does do"

VOCABULARIES = {
    **dict.fromkeys(("labels", "fixed_point"), Vocabulary(words=f"{_MEMBERS} fixed clustering")),
    **dict.fromkeys(("centers", "final_center", "smallest_centroid"), Vocabulary(words=_CENTERS)),
    **dict.fromkeys(("wcss", "scaled_wcss", "final_wcss"), _WCSS),
    "bad_wcss": Vocabulary("wcss", f"{_SQUARES} each ending end they"),
    "expected_wcss": Vocabulary(r"e|expect\w+|mean|average", _SQUARES),
    "expected_formula": Vocabulary(r"e|expect\w+|mean|average", _SQUARES),
    "variation": Vocabulary(r"variation|w|t?wcv", "total within cluster"),
    **dict.fromkeys(("wcss_fall", "wcss_left_to_gain", "least_wcss_fall", "excess_wcss"), _FALL),
    **dict.fromkeys(("max_movement", "logged_max", "scaled_movement"), Vocabulary(_MAX, _MOVES)),
    **dict.fromkeys(("total_movement", "logged_total"), Vocabulary(_TOTAL, _MOVES)),
    "squared_movement": Vocabulary(r"squared?|sq", _MOVES),
    "relative_improvement": Vocabulary(r"rel\w*|ri", "improvement"),
    **dict.fromkeys(
        ("stop_iteration", "scaled_stop"), Vocabulary(words=f"{_STOPS} repeat repeats")
    ),
    "max_stop": Vocabulary(_MAX, f"{_STOPS} rule movement under"),
    "total_stop": Vocabulary(_TOTAL, f"{_STOPS} rule movement under"),
    **dict.fromkeys(("stopped_by", "rules_holding"), _RULES),
    "max_met": Vocabulary(_HOLDS, f"{_RULE_WORDS} max maximum", _FAILS),
    "total_met": Vocabulary(_HOLDS, f"{_RULE_WORDS} total tot", _FAILS),
    "tolerance_met": Vocabulary(_HOLDS, _RULE_WORDS, _FAILS),
    **dict.fromkeys(("switching", "reassigned"), _OBSERVATIONS),
    "would_change": Vocabulary(
        _CHANGES.replace(" ", "|") + "|unstable|reassignments?",
        f"{_MEMBERS} assignments does do further more still yet next same least",
        r"stable|converged|unchanged|stays?",
    ),
    "is_optimal": Vocabulary(
        r"(?:global(?:ly)? )?(?:optim(?:um|al)|min(?:imum)?)|global|best",
        "",
        r"local(?: optimum| min(?:imum)?)?|sub-?optimal",
    ),
    "smallest_size": Vocabulary(r"size|n|count", f"{_MEMBERS} smallest"),
    "distance_to_centroid": Vocabulary(r"d|dist\w*", "euclidean x c"),
    "least_tolerance": Vocabulary(r"tol\w*|eps\w*|ε", "least min minimum smallest"),
    "switching_value": Vocabulary(r"b|threshold|boundary"),
    "chosen_k": Vocabulary("k", "clusters chosen choose"),
    "share_explained": Vocabulary(r"proportion|prop|share|removed|explained|reduction", "wcss"),
    "bad_starts": Vocabulary(r"pairs?|starts?", "bad miss"),
    **dict.fromkeys(("pick_chance", "pair_chance"), Vocabulary(words=f"{_CHANCE} x second")),
    **dict.fromkeys(("miss", "all_miss", "miss_formula"), Vocabulary(_MISS, f"{_CHANCE} all")),
    "some_hit": Vocabulary(r"optim\w+|succe\w+|hit", f"{_CHANCE} global least one"),
    "fewest_restarts": Vocabulary(r"runs?|restarts?|times", "need needed required minimum least"),
    "target_length": Vocabulary("l|length"),
}
