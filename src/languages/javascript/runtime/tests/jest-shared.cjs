// To Jest this is a reporter that says nothing. It also carries what the runner tells the environment.
module.exports = class {};
