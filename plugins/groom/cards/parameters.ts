import { shiftInternals } from "../curves/rootShifts.js";
import { groomParameters } from "../strands/parameters.js";

export const cardsParameters = {
  /** Multiplies the number of fibres between a card and the light. */
  selfShadow: groomParameters.selfShadow,
  /** Multiplies the light that passes through other cards. */
  dualScattering: groomParameters.dualScattering,
};

export const cardsInternals = { ...shiftInternals };
