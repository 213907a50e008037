import type { World } from "./search.js";

const journal = { journal: true, restarts: 1 };
const shared = { journal: true, writers: 2 };
const one = { vms: "r", max: 3 };

/** What is searched. Each differs from two running VMs, two writes and a cloud with ETags. */
export const WORLDS = {
  "three writes": { ...one, writes: 3 },
  "three writes, no ETags": { ...one, writes: 3, etags: false },
  "young VMs": { arrivals: true, vms: "", max: 2, writes: 3 },
  "lost and late requests": { faults: 2 },
  "lost and late requests, no ETags": { faults: 2, etags: false },
  "three writes and a fault": { writes: 3, faults: 1, vms: "r", max: 2 },
  "three writes and a fault, no ETags": { writes: 3, faults: 1, etags: false, vms: "r", max: 2 },
  "the size drops as a delete ends": { faults: 2, drop: "completed", deletesBumpEtag: true },
  "retry tokens": { faults: 2, tokens: true, etags: false },
  "cancelled deletes": { cancels: 1, faults: 1 },
  evictions: { evictions: 1, faults: 1, max: 3 },
  "another's delete": { vms: "rd", max: 3 },
  "another's addition": { ...one, additions: 1, writes: 1 },
  "more VMs than the size": { gap: -1 },
  "deletes that change the ETag": { vms: "r", max: 2, writes: 3, deletesBumpEtag: true },
  "failed entries, three times": { ...one, oneDocument: true, gap: 1, writes: 3, deletes: false },
  "failed entries": { oneDocument: true, gap: 1, faults: 1, vms: "r", max: 2 },
  "a false size of 0": { ...one, zeros: 1, writes: 3, etags: false },
  "slow reads": { ...one, slowReads: 1, etags: false },
  "relative sizes": { ...one, relative: true, gap: 1, faults: 1, evictions: 1, cancels: 1 },
  "relative sizes that deletes leave alone": { ...one, relative: true, drop: "never", writes: 3 },
  "relative sizes and a false 0": { ...one, relative: true, gap: 1, zeros: 1 },
  creations: { creates: true, etags: false, vms: "r", max: 2, writes: 3, faults: 1 },
  "creations that are lost": { creates: true, etags: false, vms: "", max: 2, writes: 3, faults: 2 },
  "creations and a restart": {
    ...journal,
    creates: true,
    etags: false,
    vms: "",
    max: 1,
    writes: 3,
    faults: 1,
    saves: 1,
  },
  "a restart": { ...journal, faults: 1, saves: 1, max: 3 },
  "a restart, no ETags": { ...journal, ...one, faults: 1, etags: false },
  "a restart on an old record": { ...journal, ...one, ages: true, etags: false, faults: 1 },
  "a restart and a young VM": { ...journal, arrivals: true, vms: "", max: 2, writes: 3 },
  "a damaged record": { ...journal, ...one, damage: true, relative: true, gap: 1 },
  "two writers": { ...shared, faults: 1, saves: 1, vms: "r", max: 2 },
  "two writers and a gap": { ...shared, saves: 1, vms: "", gap: 1, max: 1 },
  "two writers that delete": { ...shared, writes: 3, resizes: false, vms: "r", max: 2 },
  "two writers that pause": { ...shared, pauses: true, etags: false, vms: "", max: 2 },
  "the floor drops in the end": { opens: true, faults: 1, cancels: 1, vms: "r", max: 1 },
} satisfies Record<string, Partial<World>>;
