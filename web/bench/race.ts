/** One line of the table: see row in table.go. */
export interface Row {
  job: string;
  unit: string;
  ours: number;
  peers: Record<string, number>;
  target: number;
}

/** Does a job once, and gives its cost. */
export type Entrant = () => Promise<number>;

/** Gives each entrant's best cost. They take turns, so that a busy moment does not fall on one alone. */
export async function race<Name extends string>(
  entrants: Record<Name, Entrant>,
  rounds: number,
): Promise<Record<Name, number>> {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(entrants) as Name[]) {
      best[name] = Math.min(best[name] ?? Number.POSITIVE_INFINITY, await entrants[name]());
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return best;
}
