/** The gRPC server that last would have listened. The test puts this in place of its socket. */
export const sockets: { server?: any } = {};
