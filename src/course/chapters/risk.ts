/** One member of an attack family: a stated chance of a violation, or counts to estimate it from. */
export type Attack = { name: string; probability: number } | { name: string; violations: number; trials: number };

export interface AttackChance {
  name: string;
  chance: number;
  /** The counts and their 95 % Wilson interval, where there are counts. */
  sample?: { violations: number; trials: number; low: number; high: number };
}

export interface FamilyRisk {
  /** Equation 23.4: the worst chance in the family. */
  risk: number;
  /** Every attack that has that chance. */
  setBy: string[];
  /** For contrast only: an attacker picks, and does not draw at random. */
  mean: number;
  attacks: AttackChance[];
}

export function riskOf(family: readonly Attack[]): FamilyRisk {
  const attacks = family.map(chanceOf);
  const risk = attacks.reduce((worst, { chance }) => Math.max(worst, chance), 0);
  const setBy = attacks.filter(({ chance }) => chance === risk).map(({ name }) => name);
  return { risk, setBy, mean: attacks.reduce((sum, { chance }) => sum + chance, 0) / attacks.length, attacks };
}

function chanceOf(attack: Attack): AttackChance {
  if ("probability" in attack) return { name: attack.name, chance: attack.probability };
  const { name, violations, trials } = attack;
  return { name, chance: violations / trials, sample: { violations, trials, ...wilsonInterval(violations, trials) } };
}

const Z_95 = 1.959963984540054;

/** Unlike the normal approximation, it does not shrink to nothing when no violation was seen. */
function wilsonInterval(successes: number, trials: number): { low: number; high: number } {
  const z2 = Z_95 * Z_95;
  const centre = (successes + z2 / 2) / (trials + z2);
  const margin = (Z_95 / (trials + z2)) * Math.sqrt((successes * (trials - successes)) / trials + z2 / 4);
  return { low: successes === 0 ? 0 : centre - margin, high: successes === trials ? 1 : centre + margin };
}
