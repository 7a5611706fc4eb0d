export function longestStreak(scores, goal) {
  const marks = scores.map((score) => (score < goal ? " " : "x")).join("");
  return Math.max(...marks.split(" ").map((streak) => streak.length));
}
