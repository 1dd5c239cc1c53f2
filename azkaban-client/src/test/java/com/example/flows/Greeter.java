package com.example.flows;

import azkaban.utils.Props;

/** A job as Azkaban's users write it: it reads two properties, and passes one on. */
public class Greeter {
  private final Props props;

  public Greeter(String name, Props props) {
    this.props = props;
  }

  public void run() {
    if (props.getBoolean("explode", false)) {
      throw new IllegalStateException("the greeter exploded");
    }
  }

  public Props getJobGeneratedProperties() {
    return Props.of("message", props.getString("greeting") + ", " + props.getString("who"));
  }
}
