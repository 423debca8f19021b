"""Sentences written for these tests. Their senses are model-labelled."""

BANK = {
    "money": [
        "She took out a loan from the bank to buy a house.",
        "The bank raised the interest rate on its loans.",
        "He opened a savings account at the bank.",
        "The bank approved my loan within a week.",
        "Our bank charges a fee for every account.",
        "The manager of the bank refused them credit.",
    ],
    "river": [
        "We sat on the grassy bank of the river.",
        "The river burst its southern bank after the storm.",
        "Willows grow along the muddy bank of the stream.",
        "He pulled the canoe up onto the bank and lit a fire.",
        "A heron stood on the far bank of the river.",
        "The fisherman slipped down the steep bank into the water.",
    ],
}

BURDEN = {
    "bundle": [
        "她背着一个蓝布包袱走进了村子。",
        "他把几件衣服放进包袱，连夜离开了家。",
        "老人打开包袱，拿出两件旧衣服。",
        "桌子上放着一个沉甸甸的花布包袱。",
        "母亲提着包袱，站在门口等车。",
    ],
    "burden": [
        "教练让队员放下思想包袱，轻松参加比赛。",
        "这家企业背上了沉重的债务包袱。",
        "改革使企业甩掉了历史包袱。",
        "不要有思想包袱，大胆去工作。",
        "亏损的项目成了地方财政的包袱。",
    ],
}

TRADITIONAL_BURDEN = {
    "bundle0": "她背着一個藍布包袱走進了村子。",
    "bundle2": "老人打開包袱，拿出兩件舊衣服。",
    "burden0": "教練讓隊員放下思想包袱，輕鬆參加比賽。",
    "burden1": "這家企業背上了沉重的債務包袱。",
}

MOUSE = {
    "animal": [
        "Die Katze hat im Keller eine Maus gefangen.",
        "Eine graue Maus knabberte am Käse.",
        "Im Winter suchen die Mäuse in der Scheune nach Körnern.",
        "Der Bussard stürzte sich auf die Maus im Feld.",
    ],
    "device": [
        "Klicken Sie mit der Maus auf das Symbol.",
        "Die kabellose Maus wird über USB mit dem Rechner verbunden.",
        "Tastatur und Maus gehören zum Lieferumfang des Computers.",
        "Ziehen Sie die Datei mit der Maus in den Ordner.",
    ],
}

KEY = {
    "key": [
        "Он открыл дверь ключом и вошёл в квартиру.",
        "Я потерял ключ от квартиры.",
        "Она оставила ключ от машины на столе.",
    ],
    "spring": [
        "Из-под скалы бьёт холодный ключ с чистой водой.",
        "В лесу бьёт горячий ключ с минеральной водой.",
        "У подножия горы бьёт подземный ключ, и вода в нём ледяная.",
    ],
}


def instances_of(senses):
    """Each id is the gold sense and a number."""
    return [{"id": f"{sense}{n}", "text": text} for sense, texts in senses.items() for n, text in enumerate(texts)]


def grouped(assignments):
    """The ids in each cluster, whatever its label."""
    clusters = {}
    for assignment in assignments:
        clusters.setdefault(assignment["sense"], set()).add(assignment["id"])
    return set(map(frozenset, clusters.values()))


def gold_groups(senses):
    return grouped({"id": each["id"], "sense": each["id"][:-1]} for each in instances_of(senses))
