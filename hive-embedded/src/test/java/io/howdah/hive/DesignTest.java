package io.howdah.hive;

import io.howdah.contract.DesignRules;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.hive");
  }
}
