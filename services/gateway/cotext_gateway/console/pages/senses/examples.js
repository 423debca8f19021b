// Words to try, each with uses in more than one sense.

export const EXAMPLES = [
  {
    word: "bank",
    uses: [
      "The bank raised the interest rate on its loans.",
      "We sat on the grassy bank and watched the river.",
      "She opened a savings account at the local bank.",
      "Willows line the muddy banks of the stream.",
      "The bank approved our mortgage within a week.",
      "After the storm the river burst its banks.",
      "Several banks lost money in the financial crisis.",
      "A heron stood on the far bank of the canal.",
      "He asked the bank for credit to buy a shop.",
      "They pulled the boat up the steep bank.",
      "My bank charges a fee for every transfer.",
      "The path follows the north bank to the bridge.",
      "The central bank expects inflation to fall.",
      "Two anglers were fishing from the bank.",
      "I paid the cheque into the bank on Monday.",
    ],
  },
  {
    word: "包袱",
    uses: [
      "她背着一个蓝布包袱走进了村子。",
      "这家企业背上了沉重的债务包袱。",
      "老人打开包袱，拿出两件旧衣服。",
      "改革使企业甩掉了历史包袱。",
      "母亲把干粮和棉衣裹进包袱里。",
      "教练让队员放下思想包袱，轻装上阵。",
      "他把包袱放在炕上，坐下喝了口水。",
      "亏损的工厂成了地方财政的包袱。",
      "桌上放着一个用红布包着的小包袱。",
      "成绩不应该成为前进的包袱。",
    ],
  },
];
