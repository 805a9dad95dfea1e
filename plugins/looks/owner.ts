/** The name that errors start with. */
export const owner = "ApplyLook";
