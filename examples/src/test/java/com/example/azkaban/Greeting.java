package com.example.azkaban;

import azkaban.utils.Props;

/** A java job that reads two properties, and passes one on. */
public class Greeting {
  private final Props props;
  private final Props outputs = new Props();

  public Greeting(String name, Props props) {
    this.props = props;
  }

  public void run() {
    outputs.put("message", props.getString("greeting") + ", " + props.getString("who"));
  }

  public Props getJobGeneratedProperties() {
    return outputs;
  }
}
