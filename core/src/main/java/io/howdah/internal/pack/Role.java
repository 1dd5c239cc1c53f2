package io.howdah.internal.pack;

/** Whose a jar or a file is, which decides whether it is shipped. */
enum Role {
  USERS(""),
  BROUGHT("it came with Howdah or a test tool, and the job's classes do not reach it"),
  PROVIDED("the cluster provides it"),
  HOWDAH("it is Howdah's own"),
  TOOL("it is a test tool or an agent"),
  CONFIGURATION("it is a folder of site files");

  final String whyItStays;

  Role(String whyItStays) {
    this.whyItStays = whyItStays;
  }
}
