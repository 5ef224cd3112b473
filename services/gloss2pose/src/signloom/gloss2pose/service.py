"""The operations of gloss2pose."""

from signloom.gloss2pose.composing.requests import gloss_to_pose, notation_to_pose
from signloom.gloss2pose.inventory import list_languages, list_lexicons, search_signs
from signloom.shared.contracts.inventory import LIST_LANGUAGES, LIST_LEXICONS, SEARCH_SIGNS
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.signing import GLOSS_TO_POSE, NOTATION_TO_POSE
from signloom.shared.signs.library.installed import check_library

SERVICE = Service(
    "gloss2pose",
    GLOSS_TO_POSE.bind(gloss_to_pose),
    NOTATION_TO_POSE.bind(notation_to_pose),
    LIST_LANGUAGES.bind(list_languages),
    LIST_LEXICONS.bind(list_lexicons),
    SEARCH_SIGNS.bind(search_signs),
    data=lambda chosen: [chosen.lexicons],
    check_data=check_library,
)
