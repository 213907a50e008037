const HOURS_A_MONTH = 730;

/** Amounts of dollars, with their points in line. */
export function dollarColumn(amounts: readonly (number | undefined)[], digits: number): string[] {
  const texts = amounts.map((amount) => (amount === undefined ? "-" : dollars(amount, digits)));
  const width = texts.reduce((most, { length }) => Math.max(most, length), 0);
  return texts.map((text) => text.padStart(width));
}

export function hourlyAndMonthly(hourly: number): string {
  return `${dollars(hourly, 2)} an hour, or ${dollars(hourly * HOURS_A_MONTH, 0)} a month`;
}

function dollars(amount: number, digits: number): string {
  return `$${amount.toFixed(digits)}`;
}
