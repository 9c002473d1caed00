// Loaded into every client. Telemetry is off by their own settings; should one call out anyway, it ends here.
const { Socket } = require('node:net');

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === 'object' ? first.host : second;
  if (typeof host === 'string' && host !== '127.0.0.1') {
    console.error(`The client tried to connect to ${host}.`);
    process.exit(70);
  }
  return connect.apply(this, args);
};
