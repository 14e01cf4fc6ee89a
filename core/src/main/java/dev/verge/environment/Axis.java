package dev.verge.environment;

/**
 * One environment's place in the numbering of the <em>situations</em>, which are the combinations
 * of several environments' states: its state is a digit whose unit is {@code stride}.
 */
record Axis(int size, int stride) {
  int state(int situation) {
    return situation / stride % size;
  }

  /** Gives each situation a sum over this environment's states, weighted by its row of a matrix. */
  void apply(double[] matrix, double[] in, double[] out) {
    for (int block = 0; block < in.length; block += size * stride) {
      for (int first = block; first < block + stride; first++) {
        for (int row = 0; row < size; row++) {
          double sum = 0;
          for (int column = 0; column < size; column++) {
            sum += matrix[row * size + column] * in[first + column * stride];
          }
          out[first + row * stride] = sum;
        }
      }
    }
  }
}
