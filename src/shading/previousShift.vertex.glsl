// For the input of previousShift.ts.

// Add to it in `deform`: where the vertex was in the last frame, less where it is now, in object space.
vec3 cmPreviousShift = vec3(0.0);
