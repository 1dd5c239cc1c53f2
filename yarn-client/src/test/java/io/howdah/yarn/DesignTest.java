package io.howdah.yarn;

import io.howdah.contract.DesignRules;

class DesignTest extends DesignRules {
  DesignTest() {
    super("io.howdah.yarn");
  }

  @Override
  protected boolean mayUseGuava() {
    return true;
  }
}
