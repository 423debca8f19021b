from cotext.services import Service
from cotext.settings import Settings


class WsiSettings(Settings):
    wsi_chinese_encoder: str = "google-bert/bert-base-chinese"


SERVICE = Service("cotext_wsi.app:create_app", WsiSettings)
