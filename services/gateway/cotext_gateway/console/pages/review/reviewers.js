// Whose a review is.

/** As the server compares names. Going through capitals makes ß the same as ss. */
export function sameName(one, other) {
  const key = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase().toLowerCase();
  return key(one) === key(other);
}

export function latestDecision(reviews, reviewer) {
  return reviews.findLast((review) => review.verdict && sameName(review.reviewer, reviewer));
}
