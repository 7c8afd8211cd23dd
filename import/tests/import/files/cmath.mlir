irdl.dialect @cmath {
  irdl.type @complex {
    %0 = irdl.is f32
    %1 = irdl.is f8E5M2
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(type: %2)
  }
  irdl.attribute @unit {
    %0 = irdl.base "#builtin.integer"
    irdl.parameters(scale: %0)
  }
  irdl.operation @norm {
    %0 = irdl.any
    %1 = irdl.parametric @cmath::@complex<%0>
    %2 = irdl.is "*/ \"l2\""
    %3 = irdl.base @cmath::@unit
    irdl.operands(self: %1, others: variadic %1)
    irdl.results(norm: %0)
    irdl.attributes {"the kind" = %2, "type" = %0, "unit" = %3}
  }
  irdl.operation @map {
    %0 = irdl.base "!builtin.integer"
    %1 = irdl.region(%0) with size 1
    irdl.operands(input: %0)
    irdl.regions(body: %1)
  }
}
