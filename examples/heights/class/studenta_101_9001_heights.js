const lines = require("node:fs").readFileSync(0, "utf8").split("\n");
const heights = lines[1].trim().split(" ").map(Number);
console.log(`Height of the tallest: ${Math.max(...heights)}`);
console.log(`Taller than 170: ${heights.filter((height) => height > 170).length}`);
