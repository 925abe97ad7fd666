const STEPS = 250;
const STEP_SIZE = 0.1;
const [MOMENTUM, MEMORY] = [0.9, 0.99];
const SHRINKAGE = 0.5;

/** Options, each a list of features, of which at least one is right. */
export interface Choice {
  options: { features: number[]; isRight: boolean }[];
  weight: number;
}

/** The weights of a softmax that make the right options likeliest, by Adam. `free` features are not shrunk. */
export function fitSoftmax(choices: readonly Choice[], size: number, free = 0): number[] {
  const parameters = Array.from({ length: size }, () => ({ value: 0, drift: 0, spread: 0 }));
  for (let step = 0; step < STEPS; step++) {
    const weights = parameters.map(({ value }) => value);
    const gradient = weights.map((weight, index) => (index < free ? 0 : -SHRINKAGE * weight));
    for (const choice of choices) addGradient(gradient, weights, choice);
    for (const [index, parameter] of parameters.entries()) {
      const slope = gradient[index] ?? 0;
      parameter.drift = MOMENTUM * parameter.drift + (1 - MOMENTUM) * slope;
      parameter.spread = MEMORY * parameter.spread + (1 - MEMORY) * slope ** 2;
      parameter.value += (STEP_SIZE * parameter.drift) / Math.sqrt(parameter.spread + 1e-9);
    }
  }
  return parameters.map(({ value }) => Number(value.toFixed(2)));
}

function addGradient(gradient: number[], weights: number[], { options, weight }: Choice): void {
  const odds = options.map(({ features }) =>
    Math.exp(features.reduce((total, feature, index) => total + feature * (weights[index] ?? 0), 0)),
  );
  const all = odds.reduce((total, share) => total + share, 0);
  const right = odds.reduce((total, share, index) => total + (options[index]?.isRight ? share : 0), 0);
  options.forEach(({ features, isRight }, option) => {
    const pull = weight * (odds[option] ?? 0) * (Number(isRight) / right - 1 / all);
    features.forEach((feature, index) => {
      gradient[index] = (gradient[index] ?? 0) + pull * feature;
    });
  });
}
