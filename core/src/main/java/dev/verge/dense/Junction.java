package dev.verge.dense;

/** "Or", and as its dual "and". */
final class Junction extends Pairwise {
  Junction(boolean dual, Curve left, Curve right) {
    super(dual, left, right);
  }

  @Override
  void accept(Piece p, Piece q) {
    emit(p, Math.max(p.from, q.from), Math.max(p.to, q.to), Math.max(p.at, q.at));
  }
}
