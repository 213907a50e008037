// Refuses any connection that would leave this machine, before it is made.
// Every test loads this; child processes load it with `--import`.
import net from "node:net";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1|\[::1\])$/;
const connect = net.Socket.prototype.connect;

net.Socket.prototype.connect = function (...args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  const host = typeof first === "object" ? first.host : second;
  if (typeof host === "string" && !LOOPBACK.test(host)) {
    throw new Error(`Tests reach loopback only, but something tried to connect to ${host}`);
  }
  return connect.apply(this, args);
};
