package io.howdah.testkit;

import io.howdah.contract.DesignRules;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.testkit");
  }
}
