/**
 * A hostile cloud, small enough to search. Time is in ticks, and the settling time is two of them:
 * a request lands in the tick that it was sent in, and a read shows any state of this tick or the
 * last, with the size and the VMs each from a different one.
 */
export interface Traits {
  /** When a delete lowers the size. A failed one gives back what it took. */
  drop: "accepted" | "completed" | "never";
  /** A size write acts on the difference. */
  relative: boolean;
  etags: boolean;
  deletesBumpEtag: boolean;
  /** It is at work while it deletes, as it is while it launches. */
  vague: boolean;
  /** A size may remove VMs if every one of them has been named in a delete, though that failed. */
  forgives: boolean;
  /** One document holds the size and the VMs, and an entry for each failed launch. */
  oneDocument: boolean;
  /** It has no size: VMs are created one by one. */
  creates: boolean;
  tokens: boolean;
  max: number;
}

export interface Cloud {
  size: number;
  etag: number;
  /** Launches that have no VM yet. */
  pending: number;
  /** A letter each: `r` runs, `d` is being deleted, `c` too but reported cancelled, `-` is gone. */
  vms: string;
  /** The VMs that a delete has named, where that is forgiven. */
  named: string;
  /** The retry tokens that it has seen. */
  tokens: string;
  /** What reads may still show, from the last tick and from this one. */
  old: string[];
  now: string[];
  harm?: string;
}

export type Request =
  | { size: number; etag?: string; token?: string }
  | { vm: number; token?: string }
  | { create: number };

export const count = (vms: string, letters: string) =>
  [...vms].filter((vm) => letters.includes(vm)).length;
export const put = (text: string, at: number, letter: string) =>
  text.slice(0, at) + letter + text.slice(at + 1);

export function cloudOf(traits: Traits) {
  const { drop, relative, etags, deletesBumpEtag, oneDocument, creates, max } = traits;
  const places = ({ vms, pending }: Cloud) =>
    count(vms, drop === "completed" ? "rdc" : "r") + pending;

  function views(cloud: Cloud) {
    const vms = cloud.vms.replaceAll("c", "d");
    const busy = cloud.pending > 0 || (traits.vague && vms.includes("d"));
    const head = creates ? "0,0,0" : `${cloud.size},${cloud.etag},${Number(busy)}`;
    const failed = busy ? 0 : Math.max(0, cloud.size - places(cloud));
    return oneDocument ? [`a${head},${failed},${vms}`] : [`g${head},0`, `m${vms}`];
  }

  function publish(cloud: Cloud): Cloud {
    const fresh = views(cloud).filter((view) => !cloud.now.includes(view));
    const old = cloud.old.filter((view) => !fresh.includes(view));
    return { ...cloud, old, now: [...cloud.now, ...fresh].sort() };
  }

  const move = (cloud: Cloud, by: number): Cloud =>
    creates
      ? cloud
      : {
          ...cloud,
          size: Math.max(0, cloud.size + by),
          etag: cloud.etag + Number(deletesBumpEtag),
        };

  function resize(cloud: Cloud, size: number): Cloud {
    const taken = places(cloud);
    const removes = relative
      ? size < cloud.size && count(cloud.vms, "r") + cloud.pending > 0
      : size < taken;
    const allNamed =
      !cloud.pending &&
      [...cloud.vms].every((vm, at) => vm === "-" || cloud.named.includes(`${at}`));
    return {
      ...cloud,
      harm:
        removes && !allNamed
          ? `size ${size} lands on ${cloud.size}, with ${taken} places taken`
          : undefined,
      size,
      etag: cloud.etag + Number(etags && size !== cloud.size),
      pending: cloud.pending + Math.max(0, size - (relative ? cloud.size : taken)),
    };
  }

  function remove(cloud: Cloud, vm: number): Cloud | undefined {
    const state = cloud.vms[vm];
    if (state === "-") return undefined;
    const named = traits.forgives ? cloud.named + vm : "";
    const next = { ...cloud, named, vms: put(cloud.vms, vm, "d") };
    if (state === "d") return { ...next, harm: "a repeated delete lowers the size twice" };
    return state === "r" && drop === "accepted" ? move(next, -1) : next;
  }

  const bounded = (cloud: Cloud): Cloud =>
    creates && count(cloud.vms, "r") > max ? { ...cloud, harm: "it is above its maximum" } : cloud;

  /** The request names its VM, so a second copy does nothing while that VM is there. */
  function create(cloud: Cloud, vm: number): Cloud {
    const vms = cloud.vms.padEnd(vm + 1, "-");
    return vms[vm] === "-" ? publish(bounded({ ...cloud, vms: put(vms, vm, "r") })) : cloud;
  }

  return {
    publish,
    start: (vms: string, gap: number) =>
      publish({
        size: count(vms, drop === "completed" ? "rd" : "r") + gap,
        etag: 0,
        pending: 0,
        vms,
        named: "",
        tokens: "",
        old: [],
        now: [],
      }),

    /** Undefined if the cloud refuses it. */
    land(cloud: Cloud, request: Request): Cloud | undefined {
      if ("create" in request) return create(cloud, request.create);
      const { token } = request;
      if (token && cloud.tokens.includes(token)) return cloud;
      const noted = token ? { ...cloud, tokens: cloud.tokens + token } : cloud;
      if ("vm" in request) {
        const next = remove(noted, request.vm);
        return next && publish(next);
      }
      const stale = request.etag !== undefined && request.etag !== `${cloud.etag}`;
      return stale ? undefined : publish(resize(noted, request.size));
    },

    endDelete(cloud: Cloud, vm: number, succeeds: boolean): Cloud {
      const next = { ...cloud, vms: put(cloud.vms, vm, succeeds ? "-" : "r") };
      if (succeeds) return publish(drop === "completed" ? move(next, -1) : next);
      return publish(bounded(drop === "accepted" ? move(next, 1) : next));
    },

    evict(cloud: Cloud, vm: number, keepsSize: boolean): Cloud {
      const next = { ...cloud, vms: put(cloud.vms, vm, "-") };
      return publish(keepsSize ? next : move(next, -1));
    },

    tick(cloud: Cloud): Cloud {
      const now = views(cloud).sort();
      return { ...cloud, now, old: cloud.now.filter((view) => !now.includes(view)) };
    },

    /** Each as `size,etag,launching,failed entries,VMs`. */
    reads({ old, now }: Cloud): string[] {
      const all = [...old, ...now];
      const of = (kind: string) => all.flatMap((view) => (view[0] === kind ? view.slice(1) : []));
      return oneDocument
        ? of("a")
        : of("g").flatMap((head) => of("m").map((vms) => `${head},${vms}`));
    },

    freshRead: (cloud: Cloud) =>
      views(cloud)
        .map((view) => view.slice(1))
        .join(","),
  };
}
