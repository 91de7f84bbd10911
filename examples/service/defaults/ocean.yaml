oceanId: o-1a2b3c4d
instanceTypes: [m6i.large, m6a.large]
tags: [{key: cost-centre, value: platform}]
resourceLimits: [{maxInstanceCount: 20}]
