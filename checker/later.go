package checker

func (c *checker) checkSchedules() {}
func (c *checker) checkCharts()    {}
func (c *checker) checkUse()       {}
