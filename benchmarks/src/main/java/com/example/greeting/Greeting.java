package com.example.greeting;

/** A job that does nothing but show that its jar ran. */
public final class Greeting {
  private Greeting() {}

  public static void main(String[] args) {
    System.out.println("hello");
  }
}
