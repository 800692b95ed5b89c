const { connect } = require("node:net");

/** Resolves once nothing listens there. A server may close its connections before its port, so it tries again. */
exports.untilRefused = async function untilRefused(endpoint) {
  const { hostname, port } = new URL(endpoint);
  let code;
  while (code !== "ECONNREFUSED") {
    code = await new Promise((resolve) =>
      connect(port, hostname)
        .on("error", (error) => resolve(error.code))
        .on("close", resolve)
        .resume(),
    );
  }
};
