package quire.dsl.model;

import quire.dsl.Frame;

/** A frame beside the model that it must equal. */
public record Pair(Frame frame, Model model) {
  public static Pair of(Dice dice, Model model) {
    return new Pair(dice.frame(model), model);
  }

  public void check() {
    model.assertMatches(frame, frame.explain());
    model.assertMatches(frame.reverse().materialize().reverse(), "backwards " + frame.explain());
  }
}
